// Package browser starts Chromium for tests, and holds those that use a built site as a reader does. It is no part of
// the binary.
//
// Chromium is found on PATH or by $ANNALS_CHROMIUM. Without it the tests skip, or fail if $ANNALS_TEST_NO_SKIP is set.
// Any console error, breach of the content security policy or failed request fails the test that caused it.
// Tests wait for what they expect to see, never for a length of time.
//
// Some rules exist in both Go and TypeScript, because a stack never leaves the browser. The tests named TestTwin put the
// cases in testdata/twin to both sides. They run the TypeScript under Node.js, through assets/twin, and need no browser:
//
//	go test -run Twin ./generator/internal/testkit/browser
//
// The tag real adds real providers, axe-core, html-validate and Firefox (on PATH, or $ANNALS_FIREFOX), which need npm,
// and the benchmark of search:
//
//	go test -tags real -run '^$' -bench Search -benchtime 3x ./generator/internal/testkit/browser
//
// The benchmark of the compare page reads a site that is already built:
//
//	ANNALS_SITE=$PWD/dist go test -v -run '^$' -bench Compare -benchtime 1x ./generator/internal/testkit/browser
package browser
