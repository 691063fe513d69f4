package disk

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// Free gives the bytes that this user can still write in a folder.
func Free(folder string) (free uint64, err error) {
	name, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err
}

// CheckWritable says why a file or folder cannot be written, as far as its attributes tell.
func CheckWritable(name string) error {
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() && info.Mode().Perm()&0o200 == 0 {
		return fs.ErrPermission
	}
	return err
}

// FlushFolder does nothing, since Windows cannot flush a folder.
func FlushFolder(string) error { return nil }

// HandOver does nothing, since a new file takes its rights from its folder.
func HandOver(string, os.FileInfo) error { return nil }
