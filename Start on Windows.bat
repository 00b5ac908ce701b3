@echo off
rem Finds a Python that works, and runs start.py with it. The window stays open to show an error.
setlocal
title Countdown Companion
pushd "%~dp0"
if not exist start.py goto packed

rem Otherwise asking Python's install manager for a version would install it.
set PYTHON_MANAGER_AUTOMATIC_INSTALL=false
set python=
call :try .venv\Scripts\python.exe
for %%v in (13 12 11 14) do call :try py -3.%%v
call :try python
for %%v in (13 12 11 14) do call :try "%%LOCALAPPDATA%%\Programs\Python\Python3%%v\python.exe"
if not defined python goto missing

%python% start.py %*
if %errorlevel% neq 0 goto failed
exit /b 0

:try
if defined python exit /b
%* start.py --will-do >nul 2>nul
if %errorlevel% equ 0 set python=%*
exit /b

:packed
echo The companion is still inside its ZIP file, or this file has been moved out of its folder.
echo Right-click the ZIP file and choose Extract All. Then double-click this file in the new folder.
goto failed

:missing
echo The companion needs Python, which is free, and this computer has no version that will do.
echo Press any key to download Python 3.13 from python.org, or close this window.
pause >nul
start "" https://www.python.org/ftp/python/3.13.9/python-3.13.9-amd64.exe
echo Open the download and choose Install Now. Then double-click this file again.

:failed
echo.
pause
exit /b 1
