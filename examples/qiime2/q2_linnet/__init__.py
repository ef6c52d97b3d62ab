# SPDX-License-Identifier: MIT
"""QIIME 2's plugin for linnet."""
