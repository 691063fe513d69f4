package store

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
)

// Tx is a transaction. It remembers its first failed statement, as a bufio.Writer does: later ones do
// nothing and find nothing, and the enclosing Try or Transact rolls back and returns that failure.
//
// A query is always a constant, and users' text always an argument.
type Tx struct {
	db  *DB
	err error
	// aborted means that the whole transaction fails, and not only the present Try, as on a full disk.
	aborted     bool
	afterCommit []func()
}

// Transact runs work in a transaction, and commits unless it fails or panics.
func (db *DB) Transact(work func(*Tx) error) error {
	tx := &Tx{db: db}
	tx.Exec(db.begin)
	if tx.err != nil {
		return tx.err
	}
	err := tx.run(func() error { return work(tx) })
	if err == nil {
		tx.Exec("COMMIT")
		err = tx.err
	}
	if err != nil {
		tx.err = nil
		tx.Exec("ROLLBACK")
		return err
	}
	for _, effect := range tx.afterCommit {
		if err := Recover(effect); err != nil && db.EffectFailed != nil {
			db.EffectFailed(err)
		}
	}
	return nil
}

// Try runs work as a part of the transaction that is undone, alone, if it fails or panics.
func (tx *Tx) Try(work func() error) error {
	tx.Exec("SAVEPOINT part")
	if tx.err != nil {
		return tx.err
	}
	effects := len(tx.afterCommit)
	err := tx.run(work)
	if tx.aborted {
		return err
	}
	if err != nil {
		tx.err, tx.afterCommit = nil, tx.afterCommit[:effects]
		tx.Exec("ROLLBACK TO part")
	}
	tx.Exec("RELEASE part")
	if tx.err != nil {
		tx.err, tx.aborted = errors.Join(err, tx.err), true
		return tx.err
	}
	return err
}

// run calls work, and turns a panic into an error. If a statement failed it returns that failure instead, since
// what work returns or panics with is then only a consequence.
func (tx *Tx) run(work func() error) (err error) {
	panicked := Recover(func() { err = work() })
	return cmp.Or(tx.err, panicked, err)
}

// AfterCommit has effect run once the transaction has committed, unless this part of it is undone.
func (tx *Tx) AfterCommit(effect func()) { tx.afterCommit = append(tx.afterCommit, effect) }

// Fail records a failure, such as a stored value that makes no sense, as if a statement had failed.
func (tx *Tx) Fail(err error) {
	if tx.err == nil {
		tx.err, tx.aborted = err, tx.aborted || isDiskFault(err)
	}
}

// Recover runs work, and gives its panic, if any, as an error.
func Recover(work func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	work()
	return nil
}
