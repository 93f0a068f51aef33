"""Pages and erasure at 100,000 and at 1,000,000 operations, which take minutes to make."""

import os

from tests.benchmarks import erasure, pages
from tests.benchmarks.history import index_words, multiply, play_a_month, suppress_some
from tests.benchmarks.lab import DATABASES


def measure(lab):
    for database in DATABASES:
        smaller = lab.storage(database)
        play_a_month(smaller)
        multiply(smaller, have=1, want=10)
        larger = lab.copy_of(smaller)
        multiply(larger, have=10, want=100)
        index_words(smaller), index_words(larger)
        suppress_some(smaller), suppress_some(larger)
        os.sync()  # or the first pages compete with the writing of the copies
        yield from pages.at_both_sizes(lab, database, smaller, larger)
        yield from erasure.at_both_sizes(lab, database, smaller, larger)
