package browsertest

import (
	"bufio"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var built = sync.OnceValues(func() (string, error) {
	if output, err := exec.Command("go", "build", "-o", scratch, "xobot/cmd/xobot").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return filepath.Join(scratch, "xobot"), nil
})

// program is one run of xobot.
type program struct {
	// address is where it serves the live board.
	address string
	// kill returns once it has ended, and may be called again.
	kill func()
}

// startProgram returns once the live board is served. The program inherits no setting, and so none of a developer's tokens.
func startProgram(t *testing.T, dir string, settings []string) program {
	t.Helper()
	path, err := built()
	must(t, err)
	// A port that was free may be taken before the program has it.
	for range 3 {
		address := freeAddress(t)
		cmd := exec.Command(path)
		cmd.Dir, cmd.Env = dir, append([]string{"XOBOT_WEB=" + address}, settings...)
		log, err := cmd.StderrPipe()
		must(t, err)
		must(t, cmd.Start())
		serving, ended := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(ended)
			for lines := bufio.NewScanner(log); lines.Scan(); {
				switch line := lines.Text(); {
				case strings.Contains(line, "serving the live board"):
					close(serving)
				case strings.Contains(line, "level=ERROR"):
					t.Errorf("the bot logged %s", line)
				case !strings.Contains(line, "level=INFO"):
					t.Log(line)
				}
			}
			_ = cmd.Wait()
		}()
		kill := func() {
			_ = cmd.Process.Kill()
			<-ended
		}
		t.Cleanup(kill)
		select {
		case <-serving:
			return program{address, kill}
		case <-ended:
		}
	}
	t.Fatal("the program does not start")
	return program{}
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}
