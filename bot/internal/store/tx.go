package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"
	"time"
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

// Err gives the failure that has made the transaction's reads meaningless, if any.
func (tx *Tx) Err() error { return tx.err }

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

// Exec runs a statement and gives the number of rows that it changed.
func (tx *Tx) Exec(query string, args ...any) int {
	statement := tx.statement(query, args)
	if statement == nil {
		return 0
	}
	result, err := statement.Exec(args...)
	if tx.failed(query, err) {
		return 0
	}
	changed, err := result.RowsAffected()
	tx.failed(query, err)
	return int(changed)
}

// Row is the present row of a query.
type Row struct {
	tx   *Tx
	rows *sql.Rows
}

// Rows runs a query. The loop's body must not write, nor run the same query: use All for that.
func (tx *Tx) Rows(query string, args ...any) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		statement := tx.statement(query, args)
		if statement == nil {
			return
		}
		rows, err := statement.Query(args...)
		if tx.failed(query, err) {
			return
		}
		defer func() { tx.failed(query, rows.Close()) }()
		for tx.err == nil && rows.Next() {
			if !yield(Row{tx, rows}) {
				return
			}
		}
		tx.failed(query, rows.Err())
	}
}

// Scan copies the row's columns. A time.Time or time.Duration is stored as milliseconds, and the zero time.Time as NULL.
func (r Row) Scan(into ...any) {
	for i, target := range into {
		switch target := target.(type) {
		case *time.Time:
			into[i] = (*timeColumn)(target)
		case *time.Duration:
			into[i] = (*durationColumn)(target)
		}
	}
	r.tx.failed("scan", r.rows.Scan(into...))
}

// First is a query whose first row is wanted.
type First iter.Seq[Row]

// First prepares a query to be run by Scan.
func (tx *Tx) First(query string, args ...any) First { return First(tx.Rows(query, args...)) }

// Scan copies the first row's columns, and reports whether there was one.
func (f First) Scan(into ...any) bool {
	for row := range f {
		row.Scan(into...)
		return true
	}
	return false
}

// Value gives the first column of a query's first row, or the zero value.
func Value[T any](tx *Tx, query string, args ...any) T {
	var value T
	tx.First(query, args...).Scan(&value)
	return value
}

// Column gives the only column of all of a query's rows.
func Column[T any](tx *Tx, query string, args ...any) []T {
	return All(tx, func(row Row, value *T) { row.Scan(value) }, query, args...)
}

// All gives a query's rows, each filled in by scan.
func All[T any](tx *Tx, scan func(Row, *T), query string, args ...any) (values []T) {
	for row := range tx.Rows(query, args...) {
		var value T
		scan(row, &value)
		values = append(values, value)
	}
	return values
}

// statement prepares a query once, and turns args into their stored form in place. It gives nil once the transaction has failed.
func (tx *Tx) statement(query string, args []any) *sql.Stmt {
	if tx.err != nil {
		return nil
	}
	for i, arg := range args {
		switch arg := arg.(type) {
		case time.Time:
			args[i] = storedTime(arg)
		case *time.Time:
			args[i] = storedTime(*arg)
		case *time.Duration:
			args[i] = arg.Milliseconds()
		case time.Duration:
			args[i] = arg.Milliseconds()
		}
	}
	if statement, ok := tx.db.statements[query]; ok {
		return statement
	}
	statement, err := tx.db.conn.PrepareContext(context.Background(), query)
	if !tx.failed(query, err) {
		tx.db.statements[query] = statement
	}
	return statement
}

// failed records err, if there is one, as the failure of the transaction.
func (tx *Tx) failed(query string, err error) bool {
	if err != nil {
		tx.Fail(fmt.Errorf("%.40q: %w", query, err))
	}
	return err != nil
}

func storedTime(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

type timeColumn time.Time

func (t *timeColumn) Scan(value any) error {
	var millis sql.NullInt64
	err := millis.Scan(value)
	*t = timeColumn{}
	if millis.Valid {
		*t = timeColumn(time.UnixMilli(millis.Int64).UTC())
	}
	return err
}

type durationColumn time.Duration

func (d *durationColumn) Scan(value any) error {
	var millis sql.NullInt64
	err := millis.Scan(value)
	*d = durationColumn(time.Duration(millis.Int64) * time.Millisecond)
	return err
}

// List gives some ids as one argument, for a query to read with json_each.
func List[ID ~int64 | ~string](ids []ID) string {
	array, _ := json.Marshal(ids)
	return string(array)
}
