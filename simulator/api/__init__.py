"""Resend's routes, and the rules that they apply."""
