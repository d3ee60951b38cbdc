@echo off
rem Finds a Python, and has it make .venv. "scripts\setup.cmd dev" adds the test tools.
setlocal
if defined PYTHON goto found

rem The python.org installer adds only py to the path, unless it is asked for more.
set PYTHON=py
py -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if not errorlevel 1 goto found

set PYTHON=python
python -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if not errorlevel 1 goto found

echo Armoury needs Python 3.11 or later, and found none. Install it from python.org. 1>&2
exit /b 1

:found
"%PYTHON%" "%~dp0setup_windows.py" %1
exit /b %errorlevel%
