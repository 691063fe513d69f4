//go:build unix

package disk_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"xobot/bot/internal/ops/disk"
)

func draft(t *testing.T, name, content string) string {
	t.Helper()
	path, err := disk.Draft(name)
	if err = errors.Join(err, os.WriteFile(path, []byte(content), 0)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOfTwoDraftsForOneNameTheFirstStays(t *testing.T) {
	name := filepath.Join(t.TempDir(), "copy")
	first, second := draft(t, name, "first"), draft(t, name, "second")
	firstErr, secondErr := disk.Publish(first, name), disk.Publish(second, name)
	if content, _ := os.ReadFile(name); firstErr != nil || !errors.Is(secondErr, fs.ErrExist) || string(content) != "first" {
		t.Errorf("the file holds %q, after %v and %v", content, firstErr, secondErr)
	}
}

func TestRootHandsAFileToTheDatabasesOwner(t *testing.T) {
	database, made := draft(t, filepath.Join(t.TempDir(), "db"), ""), draft(t, filepath.Join(t.TempDir(), "made"), "")
	if os.Chown(database, 65532, 65533) != nil {
		t.Skip("needs root")
	}
	like, _ := os.Stat(database)
	var got syscall.Stat_t
	if err := errors.Join(disk.HandOver(made, like), syscall.Stat(made, &got)); err != nil || got.Uid != 65532 || got.Gid != 65533 {
		t.Errorf("owned by %d:%d, %v", got.Uid, got.Gid, err)
	}
}
