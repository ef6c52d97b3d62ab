# SPDX-License-Identifier: MIT
testthat::test_check("linnet")
