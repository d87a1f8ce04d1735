"""The version, which setup.py also stamps into the extensions."""

VERSION = "0.3.0"
