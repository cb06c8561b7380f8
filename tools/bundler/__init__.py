"""The code of tools/gpu-bundle."""
