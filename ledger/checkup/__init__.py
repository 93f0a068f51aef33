"""The checks behind `sendledger doctor`."""
