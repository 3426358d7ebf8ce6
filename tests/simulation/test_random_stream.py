"""One seed gives the same draws on every CPU variant."""

import numpy as np
import riskcurve as rc

WORD_MODULUS = 2**32
DESIGN_STREAM_ID = 0x9E3779B1 + 1


def compute_philox(a, b, c, d, key):
    """Philox4x32-10 of the counter whose 32-bit words are a, b, c and d."""
    a, b, c, d = (np.asarray(word, np.uint64) for word in (a, b, c, d))
    for round_index in range(10):
        left = a * 0xD2511F53
        right = c * 0xCD9E8D57
        key0 = (key + round_index * 0x9E3779B9) % WORD_MODULUS
        key1 = (key // WORD_MODULUS + round_index * 0xBB67AE85) % WORD_MODULUS
        a = right // WORD_MODULUS ^ b ^ key0
        b = right % WORD_MODULUS
        c = left // WORD_MODULUS ^ d ^ key1
        d = left % WORD_MODULUS
    return a, b, c, d


def test_reference_philox_matches_published_vector():
    """From the test vectors of Salmon, Moraes, Dror and Shaw's Random123."""
    assert compute_philox(0, 0, 0, 0, 0) == (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)


def test_draws_match_philox_with_box_muller():
    n = 1000
    m = 100
    seed = 0xFEDCBA9876543210 // 2
    a, b, c, d = compute_philox(np.arange(512).reshape(-1, 32, 1), np.arange(m), 0, DESIGN_STREAM_ID, seed)
    u, v = (((high << 20 | low >> 12) + 0.5) / 2**52 for high, low in ((a, b), (c, d)))
    radius = np.sqrt(-2 * np.log(u))
    angle = 2 * np.pi * (v - 0.5)
    halves_by_distribution = {
        "uniform": ((u - 0.5) * 12**0.5, (v - 0.5) * 12**0.5),
        "gaussian": (radius * np.cos(angle), radius * np.sin(angle)),
    }
    for entries, halves in halves_by_distribution.items():
        model = rc.Regression(n_samples=n, n_features=m, design=rc.IID(entries), teacher=rc.Sparse(0.1), lam=1)
        expected = np.concatenate(halves, axis=1).reshape(-1, m)[:n]
        np.testing.assert_allclose(m**0.5 * model.sample(seed).X, expected, rtol=0, atol=1e-14)
