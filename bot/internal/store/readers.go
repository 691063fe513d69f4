package store

import (
	"cmp"
	"context"
	"errors"
)

// Readers are a few read-only connections, for queries that take too long for the writer. Each is opened when it is first
// needed. Its methods are safe for concurrent use.
type Readers struct {
	path string
	// idle holds nil for each connection that is not open.
	idle chan *DB
}

// NewReaders makes so many readers of a database that this version has opened.
func NewReaders(path string, count int) *Readers {
	r := &Readers{path: path, idle: make(chan *DB, count)}
	for range count {
		r.idle <- nil
	}
	return r
}

// Read waits its turn for a connection, and runs work on the database as it stood at one commit.
func (r *Readers) Read(ctx context.Context, work func(*Tx)) (err error) {
	var db *DB
	select {
	case db = <-r.idle:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { r.idle <- db }()
	if db == nil {
		if db, err = OpenReadOnly(ctx, r.path); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return db.Read(work)
}

// Close waits for the reads under way, and closes the connections.
func (r *Readers) Close() (err error) {
	for range cap(r.idle) {
		defer func() { r.idle <- nil }()
		if db := <-r.idle; db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}
