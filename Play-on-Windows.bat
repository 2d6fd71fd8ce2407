@echo off
rem Finds a Python that suits skirmish, and runs start.py with it.
rem Paths stay in quotes and out of CALL's arguments, since they may have spaces, brackets or an ampersand.
setlocal EnableExtensions DisableDelayedExpansion
set "here=%~dp0"
set "SKIRMISH_LAUNCHER=1"
if not exist "%here%start.py" goto not_extracted

rem The Python that it was set up with comes first, so that installing another undoes nothing.
set "found="
set "option="
set "python=%here%.venv\Scripts\python.exe"
call :try

set "python=py.exe"
for %%v in (3.15 3.14 3.13 3.12 3.11 3) do (
    set "option=-%%v"
    call :try
)
set "option="

rem The first one on the PATH may be too old, or only the Microsoft Store's advertisement.
set "folders=%PATH:"=%"
for %%d in ("%folders:;=" "%") do (
    set "python=%%~d\python.exe"
    call :try_file
)

rem Where the installer puts it, which by default is not on the PATH.
for %%v in (315 314 313 312 311) do (
    set "python=%LocalAppData%\Programs\Python\Python%%v\python.exe"
    call :try_file
    set "python=%ProgramFiles%\Python%%v\python.exe"
    call :try_file
)
if not defined found goto no_python

"%found%" %found_option% "%here%start.py" %*
set "code=%errorlevel%"
if "%code%"=="0" exit /b 0
goto wait

:try_file
if not exist "%python%" exit /b
:try
if defined found exit /b
"%python%" %option% "%here%start.py" --check-python <nul >nul 2>nul
if not "%errorlevel%"=="42" exit /b
set "found=%python%"
set "found_option=%option%"
exit /b

:not_extracted
echo The rest of skirmish is not beside this file.
echo If it is in a zip file, right-click the zip, choose Extract All, and start it from the new folder.
echo For an icon on the desktop, make a shortcut to this file and not a copy.
set "code=1"
goto wait

:no_python
echo skirmish needs 64-bit Python 3.11 or later, and none was found on this computer.
echo Python is free. Get the "Windows installer (64-bit)" from
echo.
echo     https://www.python.org/downloads/windows/
echo.
echo Install it, and then double-click this file again.
set "code=1"

:wait
echo.
pause
exit /b %code%
