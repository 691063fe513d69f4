// Package disk has what the standard library lacks for keeping files safe, on Linux, macOS and Windows.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Publish gives a finished temporary file its name, durably, and fails with fs.ErrExist if that is taken.
func Publish(temp, name string) error {
	if err := syncFile(temp); err != nil {
		return err
	}
	// Unlike a rename, a link cannot replace a file. Not every file system has links.
	if os.Link(temp, name) == nil {
		return errors.Join(os.Remove(temp), SyncFolder(filepath.Dir(name)))
	}
	if _, err := os.Lstat(name); err == nil {
		return fs.ErrExist
	}
	return Replace(temp, name)
}

// Replace puts a finished file in the place of another, in one durable step.
func Replace(temp, name string) error {
	if err := syncFile(temp); err != nil {
		return err
	}
	if err := os.Rename(temp, name); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(name))
}

// TempInfix follows the final name in the name of a temporary file.
const TempInfix = ".partial-"

// CreateTemp makes an empty temporary file, for its owner alone, beside the name that Publish or Replace will give it.
func CreateTemp(name string) (string, error) {
	file, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+TempInfix)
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
	temp, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+TempInfix)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = io.Copy(temp, source)
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return Publish(temp.Name(), to)
}

// CheckWritable says why a file or folder cannot be written. A read-only file is refused even to root. It does not
// open the file, since closing one drops this process's POSIX locks on it.
func CheckWritable(name string) error {
	if info, err := os.Stat(name); err == nil && !info.IsDir() && info.Mode().Perm()&0o222 == 0 {
		return fs.ErrPermission
	}
	return checkAccess(name)
}

func syncFile(name string) error {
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
