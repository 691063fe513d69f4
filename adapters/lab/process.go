package lab

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// process is the bot's process, seen from the one that makes the load.
type process struct {
	pid int
	// requests takes a line for each change of profile, and stops the bot when it is closed.
	requests io.WriteCloser
	exit     chan error
	folder   string
}

const databaseName = "xobot.db"

// startBot starts the bot on a new database. It calls ended when the bot has stopped, for whatever reason.
func startBot(setup botSetup, ended func(error)) (p *process, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "xobot-load-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}()
	setup.Database = filepath.Join(folder, databaseName)
	encoded, err := json.Marshal(setup)
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, os.Args[1:]...)
	command.Env, command.Stderr = append(os.Environ(), botVariable+"="+string(encoded)), os.Stderr
	requests, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	exit := make(chan error, 1)
	go func() {
		exit <- command.Wait()
		ended(errors.New("the bot has stopped"))
	}()
	return &process{pid: command.Process.Pid, requests: requests, exit: exit, folder: folder}, nil
}

func (p *process) database() string { return filepath.Join(p.folder, databaseName) }

// profile ends any CPU profile, and begins one in a file unless that is "".
func (p *process) profile(file string) error {
	_, err := fmt.Fprintln(p.requests, file)
	return err
}

func (p *process) stop() error {
	// The pipe is closed already if the bot has stopped by itself.
	_ = p.requests.Close()
	return errors.Join(<-p.exit, os.RemoveAll(p.folder))
}

type megabytes float64

// usage is the CPU time that a process has had, and the memory that it has now.
type usage struct {
	cpu      time.Duration
	resident megabytes
}

func (p *process) usage() (usage, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.pid))
	if err != nil {
		return usage{}, fmt.Errorf("cannot measure the bot, which takes Linux: %w", err)
	}
	// The fields are numbered as in proc_pid_stat(5). The second is a name in brackets, which may hold anything.
	const user, system, residentPages, tick = 14, 15, 24, 10 * time.Millisecond
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	field := func(n int) int { return number(fields[n-3]) }
	return usage{
		cpu:      time.Duration(field(user)+field(system)) * tick,
		resident: megabytes(field(residentPages)) * megabytes(os.Getpagesize()) / 1e6,
	}, nil
}
