"""Random extreme and degenerate inputs. Too slow for CI; run it with `./run stress`."""
