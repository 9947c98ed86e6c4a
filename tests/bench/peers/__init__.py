"""The parts of `versus_peers.py`."""
