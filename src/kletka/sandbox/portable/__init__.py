"""The back end for Windows and macOS. It confines nothing, and keeps the limits by sampling."""
