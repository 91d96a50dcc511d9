//! An engine's process, which cannot outlive the match.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use anyhow::Context;

/// Dropping it kills the process.
pub struct Child {
    process: process::Child,
    _kill_guard: KillGuard,
}

impl Child {
    /// A program named by a path runs in its own folder, where engines look for their files.
    pub fn spawn(command_line: &str) -> anyhow::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let (mut program, arguments) = split(command_line)?;
        if program.components().count() > 1 {
            program = path::absolute(program)?;
        }
        let mut command = Command::new(&program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = program.parent().filter(|folder| folder.is_absolute()) {
            command.current_dir(folder);
        }
        let kill_guard = KillGuard::attach(&mut command)?;
        let mut process = command.spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three were piped") };
        Ok((Self { process, _kill_guard: kill_guard }, stdin, stdout, stderr))
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// How the process ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok().flatten()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Either fails only if the process is gone already.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The program and arguments of a command line, quoted as in a shell. A file's path needs no quotes.
pub fn split(command_line: &str) -> anyhow::Result<(PathBuf, Vec<String>)> {
    if Path::new(command_line).is_file() {
        return Ok((Path::new(".").join(command_line), Vec::new()));
    }
    let escaped = if cfg!(windows) { command_line.replace('\\', r"\\") } else { command_line.to_owned() };
    let mut words = shlex::split(&escaped).context("a quote in the command is not closed")?.into_iter();
    Ok((words.next().context("the command is empty")?.into(), words.collect()))
}

/// A shell that leads the engine's process group, and kills the group when its own input closes. That happens
/// however this process ends, even by `kill -9`, and it reaches whatever the engine has started.
#[cfg(unix)]
struct KillGuard(process::Child);

#[cfg(unix)]
impl KillGuard {
    fn attach(engine: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        engine.process_group(shell.id() as i32);
        Ok(Self(shell))
    }
}

#[cfg(unix)]
impl Drop for KillGuard {
    fn drop(&mut self) {
        // Waiting closes the shell's input first.
        _ = self.0.wait();
    }
}

/// This process joins a job, which its descendants inherit. Windows kills them all when this process ends.
#[cfg(windows)]
struct KillGuard;

#[cfg(windows)]
impl KillGuard {
    fn attach(engine: &mut Command) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;
        use std::sync::LazyLock;

        use win32job::{ExtendedLimitInfo, Job, JobError};

        /// Keeps Ctrl-C from the engine, whose death would count as a crash.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        static JOB: LazyLock<Result<Job, JobError>> = LazyLock::new(|| {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            job.assign_current_process().map(|()| job)
        });
        engine.creation_flags(CREATE_NEW_PROCESS_GROUP);
        JOB.as_ref().map(|_| Self).map_err(|error| io::Error::other(error.to_string()))
    }
}
