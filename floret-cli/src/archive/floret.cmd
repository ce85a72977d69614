@echo off
rem Runs floret.jar, which lies beside this file.
rem JAVA_HOME picks the JDK. JAVA_OPTS and then FLORET_JAVA_OPTS add JVM options, such as -Xmx8g.
rem Delayed expansion would eat each ! in a path or an argument, and an inherited ERRORLEVEL would hide the exit code.
setlocal EnableExtensions DisableDelayedExpansion
set "ERRORLEVEL="
call :findJar

rem A line is expanded even if its condition fails, so JAVA_HOME loses its quotes on a line that is jumped over.
for %%j in (java.exe) do set "FLORET_JAVA=%%~$PATH:j"
if not defined JAVA_HOME goto run
set "FLORET_JAVA=%JAVA_HOME:"=%"
set "FLORET_JAVA=%FLORET_JAVA%\bin\java.exe"

:run
if not exist "%FLORET_JAVA%" goto noJava
"%FLORET_JAVA%" -XX:-UsePerfData %JAVA_OPTS% %FLORET_JAVA_OPTS% -jar "%FLORET_JAR%" %*
exit /b %ERRORLEVEL%

:noJava
>&2 echo floret: cannot find java; install Java 17 or later, or point JAVA_HOME at it
exit /b 1

rem If this file was named in quotes and found on the PATH, only a subroutine is told its true folder.
:findJar
set "FLORET_JAR=%~dp0floret.jar"
exit /b 0
