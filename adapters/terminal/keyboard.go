package terminal

import (
	"bufio"
	"io"
	"os"

	"golang.org/x/term"
)

const (
	ctrlC = 3
	// typeAhead is how many bytes may wait unread before a Ctrl-C has to wait behind them.
	typeAhead = 4096
)

// keyboard reads a terminal in raw mode. There Ctrl-C raises no signal, so it reads ahead in order to
// notice one while Xobot thinks.
type keyboard struct {
	file   *os.File
	keys   chan byte
	cooked *term.State
}

func newKeyboard(file *os.File) *keyboard {
	return &keyboard{file: file, keys: make(chan byte, typeAhead)}
}

func (k *keyboard) open(quit func()) (err error) {
	k.cooked, err = term.MakeRaw(int(k.file.Fd()))
	if err == nil {
		go k.listen(quit)
	}
	return err
}

func (k *keyboard) close() { _ = term.Restore(int(k.file.Fd()), k.cooked) }

func (k *keyboard) listen(quit func()) {
	defer close(k.keys)
	in := bufio.NewReader(k.file)
	for {
		key, err := in.ReadByte()
		if err != nil {
			return
		}
		if key == ctrlC {
			quit()
			return
		}
		k.keys <- key
	}
}

// Read waits for one byte, and takes any others that have come.
func (k *keyboard) Read(p []byte) (n int, err error) {
	for ; n < len(p) && (n == 0 || len(k.keys) > 0); n++ {
		key, ok := <-k.keys
		if !ok {
			return n, io.EOF
		}
		p[n] = key
	}
	return n, nil
}
