package proc

import (
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tree is a job object, whose processes Windows ends when its last handle closes.
type tree struct {
	job    windows.Handle
	closed sync.Once
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job: job}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// Suspended, so that it starts no child before it is in the job.
	cmd.SysProcAttr.CreationFlags = windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
	if err := cmd.Start(); err != nil {
		t.kill()
		return nil, err
	}
	if err := t.adopt(cmd.Process.Pid); err != nil {
		t.kill()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, err
	}
	return t, nil
}

func (t *tree) adopt(pid int) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := windows.AssignProcessToJobObject(t.job, process); err != nil {
		return err
	}
	resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	if status, _, _ := resume.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// end kills at once, since Windows has no signal that asks a whole tree to end.
func (t *tree) end(time.Duration) { t.kill() }

func (t *tree) kill() {
	t.closed.Do(func() {
		_ = windows.TerminateJobObject(t.job, 1)
		_ = windows.CloseHandle(t.job)
	})
}

func signalName(signal syscall.Signal) string { return signal.String() }

// reaper has nothing to do here: a killed skilltest's job handles close with it.
type reaper struct{}

// RunReaperIfAsked does nothing on Windows.
func RunReaperIfAsked() {}

func (reaper) label(*exec.Cmd) {}
func (reaper) start()          {}
func (reaper) watch(int)       {}
func (reaper) forget(int)      {}
func (reaper) dismiss()        {}
