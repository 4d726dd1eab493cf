# Binder reads this file instead of the one at the top level.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - beautifulsoup4>=4.13
  - ipykernel>=6.29
  - ipywidgets>=8.1.5
  - jupyterlab>=4.5
  - matplotlib-base>=3.9  # matplotlib without Qt
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pillow>=10
  - scipy>=1.13
  # For `pytest notebooks`.
  - nbval>=0.11
  - pytest>=8.3
  - pytest-timeout>=2.3
  - pip
  - pip:
      - jupyterlab-deck>=0.2
