"""Jupyter settings for servers that the course starts: this folder goes on JUPYTER_CONFIG_PATH.

`labconfig` saves widget state, so a chapter reopened on a new kernel still shows its pictures.
"""
