// Package storetest gives tests a new database quickly.
package storetest

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	"xobot/bot/internal/store"
)

// WriteEmpty writes a new database to a path. It is a copy, since migrating would be the slowest step of most tests.
func WriteEmpty(path string) error {
	content, err := migrated()
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

var migrated = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "xobot")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "club.db")
	db, err := store.Open(context.Background(), path)
	if err != nil {
		return nil, err
	}
	if err := db.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})
