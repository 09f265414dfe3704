package cache

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

type oddValue struct {
	Text       string
	Bytes      []byte
	Date       time.Time
	Hidden     int `json:"-"`
	None, Zero []int
	Empty      *struct{ Name string }
}

func TestValuesComeBackExactly(t *testing.T) {
	folder := Folder(t.TempDir())
	values := []oddValue{{}, {Text: "\xff" + strings.Repeat("x", 1<<20), Bytes: []byte("kept"), Date: time.Unix(1, 2).UTC(),
		Hidden: -1, Zero: []int{}, Empty: &struct{ Name string }{}}}
	w := folder.Create(Key{1})
	if err := w.Finish([]Piece{w.Add(values[0]), w.Add(values[1])}); err != nil {
		t.Fatal(err)
	}
	var pieces []Piece
	file, found := folder.Open(Key{1}, &pieces)
	if !found || len(pieces) != len(values) {
		t.Fatalf("found: %t, with %d pieces", found, len(pieces))
	}
	got := make([]oddValue, len(values))
	for i := range slices.Backward(values) { // a later read must leave an earlier one alone
		if err := file.Read(pieces[i], &got[i]); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(got, values) {
		t.Error("the values came back otherwise")
	}
}

func TestAnyDamageMakesAResultMissing(t *testing.T) {
	folder := Folder(t.TempDir())
	w := folder.Create(Key{1})
	if err := w.Finish(w.Add("piece")); err != nil {
		t.Fatal(err)
	}
	sound, _ := os.ReadFile(folder.path(Key{1}))
	for i := range sound {
		flipped := []byte(string(sound))
		flipped[i] ^= 1
		for _, data := range [][]byte{flipped, sound[:i]} {
			if err := os.WriteFile(folder.path(Key{1}), data, 0o644); err != nil {
				t.Fatal(err)
			}
			if _, found := folder.Open(Key{1}, &Piece{}); found {
				t.Errorf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestTrimKeepsWhatWasUsedLast(t *testing.T) {
	folder, start := Folder(t.TempDir()), time.Now()
	for _, n := range []byte{2, 3, 1, 4} {
		var head string
		err := folder.Create(Key{n}).Finish("value")
		file, found := folder.Open(Key{n}, &head)
		if err != nil || !found {
			t.Fatal(err)
		}
		start = start.Add(time.Hour)
		file.Touch(start)
	}
	one, err := os.Stat(folder.path(Key{1}))
	if err != nil {
		t.Fatal(err)
	}
	folder.Trim(3*one.Size() - 1)
	if got := folder.Keys(); !slices.Equal(got, []Key{{1}, {4}}) {
		t.Errorf("it kept %v", got)
	}
}
