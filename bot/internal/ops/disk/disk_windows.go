package disk

import (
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

func checkAccess(name string) error {
	_, err := os.Stat(name)
	return err
}

// SyncFolder does nothing, since Windows cannot flush a folder.
func SyncFolder(string) error { return nil }

// ChownLike does nothing, since a new file takes its rights from its folder.
func ChownLike(string, os.FileInfo) error { return nil }
