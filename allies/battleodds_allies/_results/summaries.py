"""Another path to `losses.distribution`."""

from .losses import distribution as distribution
