"""Jupyter settings for servers that the course starts: this folder goes on JUPYTER_CONFIG_PATH.

`labconfig` saves widget state, so a chapter reopened on a new kernel still shows its pictures.
It also fits jupyterlab-deck to today's JupyterLab, where its slides otherwise scroll out of view
and its keys do nothing, and enlarges the slides' type.
"""
