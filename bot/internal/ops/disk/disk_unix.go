//go:build unix

package disk

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Free gives the bytes that an ordinary user can still write in a folder.
func Free(folder string) (uint64, error) {
	var stats unix.Statfs_t
	err := unix.Statfs(folder, &stats)
	return uint64(stats.Bavail) * uint64(stats.Bsize), err //nolint:unconvert // The types differ between systems.
}

// CheckWritable says why a file or folder cannot be written, without opening it.
func CheckWritable(name string) error { return unix.Access(name, unix.W_OK) }

// FlushFolder makes the names in a folder durable, where its file system can.
func FlushFolder(name string) error {
	folder, err := os.Open(name)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := folder.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// HandOver gives what root has made to the owner of another file, so that a command run under sudo leaves
// nothing that the bot's own user cannot open. For any other user it does nothing.
func HandOver(name string, like os.FileInfo) error {
	if owner, ok := like.Sys().(*syscall.Stat_t); ok && os.Geteuid() == 0 && owner.Uid != 0 {
		return os.Lchown(name, int(owner.Uid), int(owner.Gid))
	}
	return nil
}
