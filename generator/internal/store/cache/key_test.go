package cache

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

type inner struct{ deep string }

type sample struct {
	inner
	Text, More string
	hidden     bool
	Number     int
	Unsigned   uint8
	Ratio      float64
	Date       time.Time
	Hash       [2]byte
	Lists      [][]string
	ByName     map[string]*inner
	Next       *sample
}

type stating struct {
	key    Key
	unread func()
}

func mustKey(t *testing.T, input any) [16]byte {
	t.Helper()
	key, err := KeyOf(input)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestKeySeesEveryField(t *testing.T) {
	circle := &sample{}
	circle.Next = circle
	samples := []sample{
		{}, {inner: inner{"a"}}, {Text: "a"}, {More: "a"}, {Text: "ab"}, {Text: "a", More: "b"}, {hidden: true},
		{Number: 1}, {Number: -1}, {Unsigned: 1}, {Ratio: 0.5}, {Date: time.Unix(1, 0).UTC()}, {Date: time.Unix(1, 1).UTC()},
		{Hash: [2]byte{0, 1}}, {Lists: [][]string{{"a"}, {}}}, {Lists: [][]string{{}, {"a"}}},
		{ByName: map[string]*inner{"a": nil}}, {ByName: map[string]*inner{"b": nil}},
		{ByName: map[string]*inner{"a": {}}}, {ByName: map[string]*inner{"a": {"a"}}},
		{Next: &sample{}}, {Next: &sample{Next: &sample{}}}, {Next: circle},
	}
	seen := map[[16]byte]int{}
	for i, s := range samples {
		if twin, taken := seen[mustKey(t, s)]; taken {
			t.Errorf("samples %d and %d have one key", twin, i)
		}
		seen[mustKey(t, s)] = i
	}
}

func TestEqualInputsHaveOneKey(t *testing.T) {
	build := func() *sample {
		s := &sample{ByName: map[string]*inner{}}
		for _, name := range strings.Split("abcdefghijklmnop", "") {
			s.ByName[name] = &inner{name}
		}
		return s
	}
	if first, second := build(), build(); mustKey(t, first) != mustKey(t, second) {
		t.Error("the key depends on addresses, or on a map's order")
	}
}

func TestKeyRefusesWhatItCannotSee(t *testing.T) {
	for _, input := range []any{
		struct{ Field func() }{}, struct{ Field any }{1}, struct{ Field chan int }{}, struct{ Field map[int]bool }{},
		struct{ Field []map[string]func() }{[]map[string]func(){{"a": nil}}},
		struct{ Field stating }{}, struct{ Field *stating }{&stating{}},
	} {
		if _, err := KeyOf(input); err == nil || !strings.HasPrefix(err.Error(), "Field: ") {
			t.Errorf("%s: got %v", reflect.TypeOf(input), err)
		}
	}
}

func TestAStatedKeyStandsForItsStruct(t *testing.T) {
	a, alsoA, b := stating{Hash("a"), func() {}}, stating{Hash("a"), nil}, stating{Hash("b"), func() {}}
	if mustKey(t, a) != mustKey(t, alsoA) || mustKey(t, a) == mustKey(t, b) {
		t.Error("the key of a value does not follow the one that it states")
	}
	if mustKey(t, &a) != mustKey(t, &alsoA) || mustKey(t, &a) == mustKey(t, &b) {
		t.Error("the key of a pointer does not follow the one that its value states")
	}
}
