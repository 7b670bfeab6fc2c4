"""The system calls that a confined submission may make. Linux only.

This is a list of what is allowed, so calls that a later kernel adds are refused too. Among those
left out are sockets, new processes, ptrace, process_vm_readv, io_uring, SysV IPC, keyrings,
inotify, memfd_create, fallocate, and every change of mode, owner, times, xattrs or priority.
"""

import errno
import fcntl
import mmap
import os
import socket
import termios

# Stands for the process's own id in the compiled filter, until the process exists.
OWN_PID = 0x5EC0_91D5

CLONE_THREAD = 0x10000
PR_SET_NAME = 15

# Landlock decides which paths these may touch.
FILES = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 sendfile lseek
    close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
"""
MEMORY = "brk munmap mremap mprotect madvise msync mbind get_mempolicy membarrier"
THREADS = """
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause
"""
WAITING = """
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2
    nanosleep clock_nanosleep alarm setitimer getitimer
"""
FACTS = """
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit getrandom
    getpid getppid gettid getuid geteuid getgid getegid getgroups uname sysinfo
"""
# No socket can be opened or connected, so these reach only the judge or a socket pair.
OPEN_SOCKETS = "sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt"

# Anything else fails with ENOSYS, which tells the C library to try an older call (clone3, for one,
# hides its flags from the filter). These are the ones that people meet, so they get a clear error.
FORBIDDEN = """
    socket connect bind fork vfork execve execveat ptrace truncate link linkat symlink symlinkat
    chmod fchmod fchmodat chown fchown lchown fchownat utimensat setpriority
"""

IOCTLS = ("TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX")
# Not F_SETOWN, which would have the kernel signal another process.
FCNTLS = (
    *("F_DUPFD", "F_DUPFD_CLOEXEC", "F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL"),
    *("F_GETLK", "F_SETLK", "F_SETLKW"),
)


def compile_filter() -> bytes:
    """The filter as a BPF program, so that each fork has only to load it."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    refuse = seccomp.ERRNO(errno.EPERM)

    def add(action: int, names: str, *conditions: seccomp.Arg) -> None:
        for name in names.split():
            # Not every processor has every call.
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
                rules.add_rule(action, name, *conditions)

    def equal(index: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(index, seccomp.EQ, value)

    def masked(index: int, mask: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(index, seccomp.MASKED_EQ, mask, value)

    for names in (FILES, MEMORY, THREADS, WAITING, FACTS, OPEN_SOCKETS):
        add(seccomp.ALLOW, names)
    add(refuse, FORBIDDEN)
    add(seccomp.ALLOW, "clone", masked(0, CLONE_THREAD, CLONE_THREAD))
    add(refuse, "clone", masked(0, CLONE_THREAD, 0))
    # Shared anonymous memory would count towards no limit.
    add(seccomp.ALLOW, "mmap", masked(3, mmap.MAP_SHARED, 0))
    add(seccomp.ALLOW, "mmap", masked(3, mmap.MAP_ANONYMOUS, 0))
    add(seccomp.ALLOW, "kill tgkill", equal(0, OWN_PID))
    add(seccomp.ALLOW, "prlimit64", equal(0, 0))
    add(seccomp.ALLOW, "prctl", equal(0, PR_SET_NAME))
    # asyncio needs a pair. A datagram pair could still send to any address.
    add(seccomp.ALLOW, "socketpair", equal(0, socket.AF_UNIX), masked(1, 0xF, socket.SOCK_STREAM))
    for request in IOCTLS:
        add(seccomp.ALLOW, "ioctl", equal(1, getattr(termios, request)))
    for command in FCNTLS:
        add(seccomp.ALLOW, "fcntl", equal(1, getattr(fcntl, command)))
    # Before Linux 6.2, Landlock lets O_RDONLY | O_TRUNC empty any file that can be read.
    for name, flags in (("open", 1), ("openat", 2)):
        add(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY))
        add(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, os.O_WRONLY))
        add(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, os.O_RDWR))

    with open(os.memfd_create("filter"), "w+b") as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()
