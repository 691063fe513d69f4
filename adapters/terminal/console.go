package terminal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/term"

	"xobot/bot"
	"xobot/bot/chat"
)

// console shows the conversation to a person. On a real terminal it edits the line, keeps a history,
// fits messages to the window, and prints a message that comes by itself, such as a loss on time, above
// whatever is being typed.
type console struct {
	in    *bufio.Reader
	out   io.Writer
	hints bot.Hints
	// These are nil unless both ends are a terminal.
	keyboard *keyboard
	display  *os.File
	editor   *term.Terminal

	colour bool
}

func newConsole(in io.Reader, out io.Writer, hints bot.Hints) *console {
	c := &console{in: bufio.NewReader(in), out: out, hints: hints}
	keys, _ := in.(*os.File)
	display, _ := out.(*os.File)
	c.colour = isTerminal(display) && os.Getenv("NO_COLOR") == ""
	if isTerminal(keys) && isTerminal(display) {
		c.keyboard, c.display = newKeyboard(keys), display
		c.editor = term.NewTerminal(struct {
			io.Reader
			io.Writer
		}{c.keyboard, out}, "> ")
		c.out = c.editor
	}
	return c
}

func isTerminal(file *os.File) bool {
	return file != nil && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (c *console) open(quit func()) error {
	if c.keyboard == nil {
		return nil
	}
	if err := c.keyboard.open(quit); err != nil {
		return err
	}
	c.hint(c.hints.Opening)
	return nil
}

func (c *console) close() {
	if c.keyboard != nil {
		// The shell's prompt gets a line of its own.
		_, _ = fmt.Fprint(c.display, "\r\n")
		c.keyboard.close()
	}
}

// columns gives the window's width, which may have changed, or 0 where there is no window.
func (c *console) columns() int {
	if c.display == nil {
		return 0
	}
	width, height, err := term.GetSize(int(c.display.Fd()))
	if err != nil || width == 0 {
		return 0
	}
	_ = c.editor.SetSize(width, height)
	return width
}

func (c *console) pictures() chat.PictureForm {
	if c.colour {
		return chat.ColourDrawing
	}
	return chat.PlainDrawing
}

func (c *console) readLine() (string, error) {
	if c.editor == nil {
		return readLine(c.in)
	}
	line, err := c.editor.ReadLine()
	if errors.Is(err, term.ErrPasteIndicator) {
		err = nil
	}
	return line, err
}

// endLine tells someone at a keyboard why the bot, which ignores ordinary talk, has said nothing.
func (c *console) endLine(unanswered bool, _ func() ([]byte, error)) error {
	if unanswered && c.keyboard != nil {
		c.hint(c.hints.OnlyTalk)
	}
	return nil
}

func (c *console) hint(text string) { c.print(page{text: c.styled(faint, text)}) }

func (c *console) print(p page) { _, _ = fmt.Fprint(c.out, p.fit(c.columns())+"\n") }

const (
	bold  = "1"
	faint = "2"
	red   = "31"
	cyan  = "36"
)

var word = regexp.MustCompile(`[` + unspaced + `]|[^\s` + unspaced + `]+`)

// styled styles each word apart, so that a line can break between any two.
func (c *console) styled(style, text string) string {
	if !c.colour {
		return text
	}
	return word.ReplaceAllString(text, "\x1b["+style+"m${0}\x1b[0m")
}

func (c *console) show(message chat.Message) { c.print(c.pageOf(message)) }

func (c *console) pageOf(message chat.Message) page {
	var text strings.Builder
	if message.Code != "" {
		text.WriteString(c.styled(red, "✗ "))
	}
	var p page
	for _, span := range message.Text {
		text.WriteString(c.format(span))
		if span.Kind == chat.Link {
			p.links = append(p.links, c.format(span))
		}
	}
	p.text = text.String()
	if message.Picture != nil {
		p.drawing = message.Picture.Drawing
	}
	for i, button := range buttonsOf(message) {
		p.buttons = append(p.buttons, c.styled(cyan, fmt.Sprintf("[%d]", i+1))+" "+printable(button.Label))
	}
	return p
}

func (c *console) format(span chat.Span) string {
	switch value := printable(span.Value); span.Kind {
	case chat.Bold, chat.Ping:
		return c.styled(bold, value)
	case chat.Code, chat.CommandName:
		return c.styled(cyan, value)
	case chat.Countdown:
		return printable(cmp.Or(span.Relative, value))
	default:
		return value
	}
}

// printable removes control characters, so that a text cannot hold escape sequences.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return -1
		}
		return r
	}, text)
}
