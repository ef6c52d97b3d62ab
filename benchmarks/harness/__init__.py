# SPDX-License-Identifier: MIT
"""What the benchmark commands share."""
