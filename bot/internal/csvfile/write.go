// Package csvfile writes CSV files for spreadsheets.
package csvfile

import (
	"bytes"
	"encoding/csv"
	"strings"
)

// Write gives the file of some rows. Any cell that a user wrote must have been through Text.
func Write(rows [][]string) ([]byte, error) {
	// Without the byte order mark, Excel takes the names for another encoding.
	file := bytes.NewBufferString("\ufeff")
	err := csv.NewWriter(file).WriteAll(rows)
	return file.Bytes(), err
}

// formulaStarts are what make a spreadsheet run a cell, in their ordinary and full-width forms.
const formulaStarts = "=+-@＝＋－＠"

// Text keeps a name from being a formula: at its start, and after a semicolon, which is where a
// spreadsheet of another locale would begin a new cell.
func Text(name string) string {
	cells := strings.Split(name, ";")
	for i, cell := range cells {
		if first := []rune(strings.TrimLeft(cell, ` "`) + " ")[0]; strings.ContainsRune(formulaStarts, first) {
			cells[i] = "'" + cell
		}
	}
	return strings.Join(cells, ";")
}
