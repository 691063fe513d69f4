package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// loadDotEnv sets the XOBOT_ variables of a file that are not set already. An empty one counts as unset.
// It gives all the names that have a value there.
func loadDotEnv(path string) (names []string, err error) {
	content, err := readText(path)
	// A folder of that name is usually a Python environment.
	if info, _ := os.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) && (info == nil || !info.IsDir()) {
		return nil, err
	}
	content = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content)))
	values, err := godotenv.UnmarshalBytes(content)
	if err != nil {
		// The library's error quotes the file, tokens and all.
		return nil, fmt.Errorf("cannot read %s: line %d should be NAME=value, or begin with #", path, firstBadLine(content))
	}
	for name, value := range values {
		if value != "" {
			names = append(names, name)
		}
		if strings.HasPrefix(name, variablePrefix) && os.Getenv(name) == "" {
			err = errors.Join(err, os.Setenv(name, value))
		}
	}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, variablePrefix) && value == "" {
			err = errors.Join(err, os.Unsetenv(name))
		}
	}
	return names, err
}

func firstBadLine(content []byte) int {
	number := 0
	for line := range bytes.Lines(content) {
		number++
		if _, err := godotenv.UnmarshalBytes(line); err != nil {
			break
		}
	}
	return number
}

// readText reads a file as UTF-8, also if Notepad or PowerShell saved it with a byte order mark or as UTF-16.
func readText(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return content, err
}
