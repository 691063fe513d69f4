package network

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"xobot/game"
)

// magic begins a network's file, and changes with its layout. The rows of the Distinct windows follow, and then for each win
// rule its number and its two heads. Numbers are little-endian.
const magic = "xobot network 1\n"

//go:embed network.bin
var embedded []byte

// Embedded gives the network that Xobot plays with, reading it on first use.
func Embedded() *Network { return readEmbedded() }

var readEmbedded = sync.OnceValue(func() *Network {
	n, err := Decode(embedded)
	if err != nil {
		panic("the embedded network is broken: " + err.Error())
	}
	return n
})

// DistinctWindows is the number that Distinct yields.
const DistinctWindows = int(Halves * (Halves + 1) / 2)

// Distinct yields the halves of one window out of each two that are mirror images.
func Distinct() iter.Seq2[Half, Half] {
	return func(yield func(Half, Half) bool) {
		for before := range Halves {
			for after := range before + 1 {
				if !yield(before, after) {
					return
				}
			}
		}
	}
}

// Entries gives a row as one array.
func (r *Row) Entries() (entries [RowLength]int8) {
	copy(entries[:], r.Point[:])
	copy(entries[PointChannels:], r.AllLines[:])
	copy(entries[PointChannels+LineChannels:], r.OwnLine[:])
	return entries
}

// RowLength is the number of entries in a Row.
const RowLength = PointChannels + 2*LineChannels

// SetRow sets the row of a window and of its mirror image, from what Entries gives.
func (n *Network) SetRow(before, after Half, entries *[RowLength]int8) {
	row := Row{
		[PointChannels]int8(entries[:]), [LineChannels]int8(entries[PointChannels:]),
		[LineChannels]int8(entries[PointChannels+LineChannels:]),
	}
	n.Rows[WindowOf(before, after)], n.Rows[WindowOf(after, before)] = row, row
}

// Encode gives what Decode reads.
func (n *Network) Encode() []byte {
	// Writing numbers of fixed sizes to a buffer cannot fail.
	file := bytes.NewBufferString(magic)
	for before, after := range Distinct() {
		entries := n.Rows[WindowOf(before, after)].Entries()
		_ = binary.Write(file, binary.LittleEndian, entries[:])
	}
	for _, rule := range game.Rules() {
		file.WriteByte(byte(rule.Number()))
		_ = binary.Write(file, binary.LittleEndian, n.Heads[rule])
	}
	return file.Bytes()
}

// Decode reads a network's file. A win rule that is newer than the file gets heads of zeros.
func Decode(content []byte) (*Network, error) {
	content, ok := bytes.CutPrefix(content, []byte(magic))
	if !ok {
		return nil, errors.New("it is no network, or one of another layout")
	}
	n, file := New(), bytes.NewReader(content)
	entries := make([]int8, DistinctWindows*RowLength)
	if binary.Read(file, binary.LittleEndian, entries) != nil || file.Len() == 0 {
		return nil, errCutShort
	}
	if slices.Min(entries) < -MaxRowEntry || slices.Max(entries) > MaxRowEntry {
		return nil, fmt.Errorf("a row has an entry beyond ±%d", MaxRowEntry)
	}
	for before, after := range Distinct() {
		n.SetRow(before, after, (*[RowLength]int8)(entries))
		entries = entries[RowLength:]
	}
	for file.Len() > 0 {
		number, _ := file.ReadByte()
		rule, err := RuleNumbered(number)
		if err != nil {
			return nil, err
		}
		if binary.Read(file, binary.LittleEndian, n.Heads[rule]) != nil {
			return nil, errCutShort
		}
	}
	return n, nil
}

// RuleNumbered gives the win rule that a file of a network, or of its games, names by its game.Rule.Number.
func RuleNumbered(number byte) (game.Rule, error) {
	for _, rule := range game.Rules() {
		if rule.Number() == int(number) {
			return rule, nil
		}
	}
	return "", fmt.Errorf("no win rule has the number %d", number)
}

var errCutShort = errors.New("it is cut short")
