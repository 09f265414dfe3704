package reach

import (
	"reflect"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/site/userpages"
	"github.com/annals-archive/annals/generator/internal/store"
)

// WholeSite are the types that a provider's pages must not reach, and WholeProvider those that a single page must not. A page
// that reached one would be rendered again at every change to it.
var (
	WholeSite     = []reflect.Type{reflect.TypeFor[config.Config](), reflect.TypeFor[userpages.Set](), reflect.TypeFor[store.Store]()}
	WholeProvider = append([]reflect.Type{
		reflect.TypeFor[history.Outline](), reflect.TypeFor[history.History](), reflect.TypeFor[history.Release](), reflect.TypeFor[store.Records](),
	}, WholeSite...)
)
