package gomocup

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// exitTimeout is how long an engine has to obey END.
const exitTimeout = 200 * time.Millisecond

// answerPattern tells answers from chatter, which may hold things that look like moves.
var answerPattern = regexp.MustCompile(`(?i)^(OK|SWAP|(ERROR|UNKNOWN)\b.*|(SUGGEST )?(-?\d+ ?, ?-?\d+ ?)+)$`)

// process is a running engine.
type process struct {
	command *exec.Cmd
	input   io.Writer
	answers <-chan string
	stopped chan struct{}
}

// launch runs an engine in its own folder, where engines keep their weights and logs, and without the
// bot's settings, which hold its tokens.
func launch(path string, arguments []string) (*process, error) {
	command := exec.Command(path, arguments...)
	command.Dir = filepath.Dir(path)
	command.Env = slices.DeleteFunc(command.Environ(), func(v string) bool { return strings.HasPrefix(v, "XOBOT_") })
	isolate(command)
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	stopped := make(chan struct{})
	return &process{command, input, readLines(output, answerPattern.MatchString, stopped), stopped}, nil
}

// send first drops whatever was said out of turn. A failure to write shows as a failure to answer.
func (p *process) send(lines ...string) {
	for range len(p.answers) {
		<-p.answers
	}
	if pipe, ok := p.input.(*os.File); ok {
		_ = pipe.SetWriteDeadline(time.Now().Add(grace))
	}
	_, _ = io.WriteString(p.input, strings.Join(lines, "\r\n")+"\r\n")
}

// await gives the next answer that is wanted. An ERROR always ends the wait.
func (p *process) await(ctx context.Context, patience time.Duration, wanted func(word string) bool) (string, error) {
	timeout := time.After(patience)
	for {
		select {
		case answer, open := <-p.answers:
			switch word, _ := splitWord(answer); {
			case !open:
				return "", fmt.Errorf("it crashed (%s)", p.kill())
			case strings.HasPrefix(word, "ERROR"):
				return "", fmt.Errorf("it answered %.200q", answer)
			case wanted(word):
				return answer, nil
			}
		case <-timeout:
			return "", fmt.Errorf("it hung: no answer in %v", patience)
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

// end asks the engine to exit before making sure of it.
func (p *process) end() {
	p.send("END")
	_, _ = p.await(context.Background(), exitTimeout, func(string) bool { return false })
	p.kill()
}

// kill may be called again. It gives how the process ended.
func (p *process) kill() *os.ProcessState {
	select {
	case <-p.stopped:
	default:
		close(p.stopped)
		killAll(p.command.Process)
		_ = p.command.Wait()
	}
	return p.command.ProcessState
}
