package simulation

import (
	"database/sql"
	"testing"

	_ "modernc.org/sqlite" // the "sqlite" driver
)

// dbReader queries the bot's database on a connection of its own, without the bot's code.
type dbReader struct {
	t          *testing.T
	path       string
	conn       *sql.DB
	statements map[string]*sql.Stmt
}

func connect(path string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(60000)")
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

func (s *simulation) openDB(path string) {
	if s.db != nil && s.db.path == path {
		return
	}
	db, err := connect(path)
	s.must(err)
	s.closers = append(s.closers, func() { db.Close() })
	s.db = &dbReader{t: s.t, path: path, conn: db, statements: map[string]*sql.Stmt{}}
}

func (r *dbReader) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *dbReader) prepared(query string) *sql.Stmt {
	if r.statements[query] == nil {
		statement, err := r.conn.Prepare(query)
		r.must(err)
		r.statements[query] = statement
	}
	return r.statements[query]
}

func (r *dbReader) exec(statement string) {
	r.t.Helper()
	_, err := r.prepared(statement).Exec()
	r.must(err)
}

// each calls use for each row, once that has been scanned into the fields.
func (r *dbReader) each(query string, arguments, fields []any, use func()) {
	r.t.Helper()
	rows, err := r.prepared(query).Query(arguments...)
	r.must(err)
	defer rows.Close()
	for rows.Next() {
		r.must(rows.Scan(fields...))
		use()
	}
	r.must(rows.Err())
}

func (r *dbReader) count(query string, arguments ...any) (count int) {
	r.t.Helper()
	r.each(query, arguments, []any{&count}, func() {})
	return count
}

// column gives the values of a query that has one column.
func (r *dbReader) column(query string, arguments ...any) (values []string) {
	r.t.Helper()
	var value string
	r.each(query, arguments, []any{&value}, func() { values = append(values, value) })
	return values
}
