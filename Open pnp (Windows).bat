@echo off
rem Double-click this to open the studio. The first time, it sets pnp up.
setlocal
title pnp studio: keep this window open while you work
if not exist "%~dp0start.py" goto zipped

rem Windows has a `python` that only advertises its store, so each one is tried out.
set "ENOUGH=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
call %PYTHON% -c "%ENOUGH%" >nul 2>nul && goto run
set "PYTHON=python"
call %PYTHON% -c "%ENOUGH%" >nul 2>nul && goto run
echo pnp needs Python 3.11 or later: install it from https://www.python.org/downloads/ and then double-click this file again.
goto wait

:zipped
echo Unpack the whole ZIP file first (right-click it and choose Extract All), and then double-click this file there.
goto wait

:run
call %PYTHON% "%~dp0start.py" watch --start-page --open && exit /b 0

:wait
pause
exit /b 1
