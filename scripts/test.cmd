@echo off
rem Sets up what is missing, then runs the tests with the given pytest arguments.
setlocal
call "%~dp0setup.cmd" dev
if errorlevel 1 exit /b 1
cd /d "%~dp0.."
.venv\Scripts\python.exe -m pytest %*
exit /b %errorlevel%
