"""Win chances and mean losses from a table with h5py alone, by the formulas of docs/tables.md."""

import math

import h5py
import numpy as np


def win_chance(table: h5py.File, a: int, d: int) -> float:
    if a == 0 or d == 0:
        return float(a > 0)
    small, counts = table["small_win_chances"][:], table["roll_counts"][-1, -1]
    n, stored, c = a + d, math.isqrt(2 * len(small)), len(counts) - 1
    if n < stored:
        return small[n * (n + 1) // 2 + a]
    k, i = divmod(n - (stored - c), c)
    if k <= table.attrs["depth"]:
        start, end = table["full_dice_starts"][k : k + 2]
        row, total = table["full_dice_chances"][start : end - c], stored - c + i
        left = a - table["full_dice_first_losses"][k] - np.arange(len(row))
        return row @ small[total * (total + 1) // 2 + left.clip(0, total)]
    mean = np.average(np.arange(c + 1), weights=counts)
    variance = np.average((np.arange(c + 1) - mean) ** 2, weights=counts)
    m, e = table["gaussian_win_shifts"][i]
    z = np.clip((a - k * mean - m) / math.sqrt(variance * (k + e)), -12, 12)
    series = np.polynomial.polynomial.polyval2d((k + e) ** -0.5, z, table["gaussian_win"][i])
    return math.erfc(-z / math.sqrt(2)) / 2 + math.exp(-z * z / 2) / math.sqrt(math.tau) * series


def mean_loss(table: h5py.File, a: int, d: int, side: int) -> float:
    small, counts = table["small_mean_losses"][side], table["roll_counts"][-1, -1]
    n, stored, c = a + d, math.isqrt(2 * len(small)), len(counts) - 1
    if n < stored:
        return small[n * (n + 1) // 2 + a]
    (rho, kappa), shortfalls = table["endless_baselines"][side], table["endless_shortfalls"][side]

    def h(x):
        return np.append(shortfalls, 0)[np.clip(x, 0, len(shortfalls))]

    (t, x), (k, i) = (d, a) if side else (a, d), divmod(n - (stored - c), c)
    if k <= table.attrs["depth"]:
        start, end = table["full_dice_starts"][k : k + 2]
        row, total = table["full_dice_chances"][start : end - c], stored - c + i
        y = a - table["full_dice_first_losses"][k] - np.arange(len(row))
        t2, x2 = (total - y, y) if side else (y, total - y)
        left = t2.clip(0) - small[total * (total + 1) // 2 + y.clip(0, total)]
        return t - h(x) - row @ np.where(x2 <= 0, t2 - rho * x2 - kappa, left - h(x2))
    mean = np.average(np.arange(c + 1), weights=counts)
    m, e = table["gaussian_mean_shifts"][side, i]
    spread = math.sqrt(np.average((np.arange(c + 1) - mean) ** 2, weights=counts) * (k + e))
    z = np.clip((a - k * mean - m) / spread, -12, 12)
    series = np.polynomial.polynomial.polyval2d((k + e) ** -0.5, z, table["gaussian_mean"][side, i])
    g = math.exp(-z * z / 2) / math.sqrt(math.tau) * (1 + series)
    g -= abs(z) * math.erfc(abs(z) / math.sqrt(2)) / 2
    return min(t, rho * x + kappa) - h(x) - (1 + rho) * spread * g
