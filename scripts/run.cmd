@echo off
rem Sets up what is missing, then starts Armoury with the given arguments.
call "%~dp0setup.cmd"
if errorlevel 1 exit /b 1
"%~dp0..\.venv\Scripts\armoury.exe" %*
exit /b %errorlevel%
