package record_test

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"xobot/game/record"
)

// library makes a RenLib file of so many nodes. Up to three moves follow each, and one in ten has a label.
func library(nodes int) string {
	file, made := []byte(libHeader), 0
	var grow func(depth, size int)
	grow = func(depth, size int) {
		for children := min(size, 3); children > 0; children-- {
			share := size / children
			node := []byte{byte(16*(depth%15) + 3*(depth/15) + children), 0}
			if children > 1 {
				node[1] |= 0x80
			}
			if share == 1 {
				node[1] |= 0x40
			}
			if made++; made%10 == 0 {
				node = append(node, 0, 1, 'a', 0)
				node[1] |= 0x01
			}
			file, size = append(file, node...), size-share
			grow(depth+1, share-1)
		}
	}
	grow(0, nodes)
	return string(file)
}

func TestALibraryOfMoreThanAMegabyteSurvivesSGF(t *testing.T) {
	const nodes = 150_000
	tree := onlyTree(t, library(nodes))
	text := asSGF(t, tree)
	back := onlyTree(t, text)
	if len(text) <= 1<<20 || len(tree.Nodes) != nodes+1 ||
		!slices.Equal(tree.Nodes, back.Nodes) || len(tree.Notes) != len(back.Notes) {
		t.Errorf("%d nodes take %d bytes, and read back as %d", len(tree.Nodes), len(text), len(back.Nodes))
	}
	if first := records(t, text); len(first) != 1 || !slices.Equal(first[0].Plays, tree.Plays) {
		t.Errorf("Read gives %+v", first)
	}
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkLibrary shows that time and memory are linear if both sizes cost the same for a node, and that a refusal costs
// the same however far past an upload's limit the file is.
func BenchmarkLibrary(b *testing.B) {
	const uploadLimit = 50_000
	for _, nodes := range []int{100_000, 1_000_000} {
		lib := library(nodes)
		tree := onlyTree(b, lib)
		for _, file := range [][2]string{{"RenLib", lib}, {"SGF", asSGF(b, tree)}} {
			b.Run(fmt.Sprintf("read/%s/%d", file[0], nodes), func(b *testing.B) {
				var kept record.Tree
				before := heapInUse()
				b.ReportAllocs()
				for b.Loop() {
					kept = onlyTree(b, file[1])
				}
				b.ReportMetric((heapInUse()-before)/float64(nodes), "kept-B/node")
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*nodes), "ns/node")
				runtime.KeepAlive(kept)
			})
			b.Run(fmt.Sprintf("refuse/%s/%d", file[0], nodes), func(b *testing.B) {
				for b.Loop() {
					for _, err := range record.ReadTrees(strings.NewReader(file[1]), uploadLimit) {
						if err == nil {
							b.Fatal("the library was not refused")
						}
						break
					}
				}
			})
		}
		b.Run(fmt.Sprintf("write/%d", nodes), func(b *testing.B) {
			for b.Loop() {
				if err := tree.WriteSGF(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*nodes), "ns/node")
		})
	}
}
