// Package disk has what the standard library lacks for keeping files safe, on Linux, macOS and Windows.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Publish gives a finished file its name, durably, and fails with fs.ErrExist if that is taken.
func Publish(draft, name string) error {
	if err := flush(draft); err != nil {
		return err
	}
	// Unlike a rename, a link cannot replace a file. Not every file system has links.
	if os.Link(draft, name) == nil {
		return errors.Join(os.Remove(draft), FlushFolder(filepath.Dir(name)))
	}
	if _, err := os.Lstat(name); err == nil {
		return fs.ErrExist
	}
	return Replace(draft, name)
}

// Replace puts a finished file in the place of another, in one durable step.
func Replace(draft, name string) error {
	if err := flush(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, name); err != nil {
		return err
	}
	return FlushFolder(filepath.Dir(name))
}

// DraftMark stands in a draft's name, after that of the file that it is to be.
const DraftMark = ".partial-"

// Draft makes an empty file, for its owner alone, that is to be published under a name.
func Draft(name string) (string, error) {
	file, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+DraftMark)
	if err != nil {
		return "", err
	}
	return file.Name(), file.Close()
}

// Copy publishes a file's bytes under another name.
func Copy(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	draft, err := Draft(to)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	target, err := os.OpenFile(draft, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err = errors.Join(err, target.Close()); err != nil {
		return err
	}
	return Publish(draft, to)
}

func flush(name string) error {
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// Cause strips the path from a file error, for a message that names the file already.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
