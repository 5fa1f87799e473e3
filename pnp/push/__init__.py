"""Sending a build's script to a running Tabletop Simulator."""
