//! Files as people have them. A pass with no note also shows that the warm runner was trusted.

use crate::support::{Desk, edited, has, hunt, sample};

#[track_caller]
fn passes(problem: &str, name: &str, source: &str, notes: &[&str]) {
    if let Some(report) = hunt(problem, name, source, &[]) {
        assert_eq!(report.is("pass").notes(notes).json["cases"], 60);
    }
}

#[track_caller]
fn does_not_build(problem: &str, name: &str, source: &str, advice: &str) {
    if let Some(report) = hunt(problem, name, source, &[]) {
        report.is("build-error").notes(&[advice]);
    }
}

macro_rules! samples_pass {
    ($($test:ident: $problem:literal $file:literal $notes:expr;)*) => {$(
        #[test]
        fn $test() {
            passes($problem, $file, &sample(concat!($problem, "/", $file)), &$notes);
        }
    )*};
}

samples_pass! {
    python_program: "snake" "right.py" [];
    c_program: "snake" "right.c" [];
    cpp_program_that_reads_in_a_global_constructor: "snake" "right.cpp" [];
    java_program_with_a_package_a_hangul_class_statics_and_exit: "snake" "right.java" [];
    javascript_program: "snake" "right.js" [];
    rust_program: "snake" "right.rs" [];
    c_function_in_the_form_of_programmers: "distancing" "right.c" [];
    cpp_function_defined_twice_beside_its_own_main: "distancing" "right.cpp" ["defined 2 times"];
    python_method_without_imports: "ladders" "right.py" [];
    c_function_in_the_form_of_leetcode: "ladders" "right.c" [];
    cpp_method_without_includes: "ladders" "right.cpp" [];
    java_method_with_the_judges_pair: "ladders" "right.java" [];
    javascript_function_with_the_judges_queue: "ladders" "right.js" ["defined 2 times"];
    rust_method_without_its_struct: "ladders" "right.rs" [];
}

#[test]
fn a_cp949_file_with_crlf_in_a_hangul_folder_is_left_as_it_is() {
    if has("py") {
        let source = sample("snake/right.py").replace('\n', "\r\n");
        let bytes = [
            b"# coding: cp949\r\n\xb9\xec = '\xb9\xec'\r\n",
            source.as_bytes(),
        ]
        .concat();
        let (desk, name) = (Desk::new(), "3주 차/뱀 풀이.py");
        desk.write(name, &bytes)
            .hunt("snake", name, &[])
            .is("pass")
            .notes(&[]);
        assert_eq!(std::fs::read(desk.path(name)).unwrap(), bytes);
        assert_eq!(desk.path("3주 차").read_dir().unwrap().count(), 1);
        assert_eq!(desk.path(".tmp").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn python_reads_and_ends_in_every_usual_way() {
    let reading = |how| edited("snake/right.py", "sys.stdin.readline", how);
    passes(
        "snake",
        "a.py",
        &reading("iter(open(0).readlines()).__next__"),
        &[],
    );
    passes(
        "snake",
        "a.py",
        &reading("iter(__import__('os').read(0, 9999).decode().split('\\n')).__next__"),
        &[],
    );
    for ending in [
        "print(second); exit(); print(0)",
        "open(1, 'w').write(str(second))",
        "import atexit; atexit.register(print, second)",
        "import threading; threading.Timer(0.001, print, [second]).start()",
        "import os; print(second, flush=True); os._exit(0)",
    ] {
        passes(
            "snake",
            "a.py",
            &edited("snake/right.py", "print(second)", ending),
            &[],
        );
    }
}

#[test]
fn python_starts_each_case_from_fresh_state() {
    if has("py") {
        let checks = "import math, os, sys, helper\n\
            assert not (helper.seen or hasattr(math, 'seen') or os.path.exists('seen'))\n\
            assert sys.getrecursionlimit() < 2000\n\
            helper.seen = math.seen = os.mkdir('seen') or sys.setrecursionlimit(9999) or True\n";
        let desk = Desk::new();
        desk.write("helper.py", "seen = False")
            .write("a.py", checks.to_owned() + &sample("snake/right.py"));
        desk.hunt("snake", "a.py", &[]).is("pass").notes(&[]);
    }
}

#[test]
fn javascript_reads_in_every_usual_way() {
    let source = sample("snake/right.js");
    let play = source.split("console.log").next().unwrap();
    let lines = "const lines = [], reader = require('readline').createInterface({ input: process.stdin, output: process.stdout });";
    for ending in [
        format!("{lines} reader.on('line', (l) => lines.push(l)).on('close', () => {{ console.log(play(lines)); process.exit(); console.log(0); }});"),
        format!("{lines} (async () => {{ for await (const l of reader) lines.push(l); console.log(play(lines)); }})();"),
        "let all = ''; process.stdin.on('data', (d) => all += d).on('end', () => process.stdout.write('' + play(all.trim().split('\\n'))));".to_owned(),
        "console.log(play(require('fs').readFileSync('./dev/stdin').toString().trim().split('\\n')));".to_owned(),
    ] {
        passes("snake", "a.js", &format!("{play}{ending}"), &[]);
    }
}

#[test]
fn what_a_judge_would_object_to_is_a_note() {
    let snake = |from, to| edited("snake/right.py", from, to);
    passes(
        "snake",
        "a.py",
        &snake("print(second)", "print('end'); print(second); print()"),
        &["prints other lines"],
    );
    passes(
        "snake",
        "a.py",
        &snake("sys.stdin.", "open('C:/me/3190.txt')."),
        &["input.txt"],
    );
    passes(
        "snake",
        "a.py",
        &snake("sys.stdin.", "(sys.stdin or open('input.txt'))."),
        &[],
    );
    passes(
        "snake",
        "a.py",
        &snake(
            "import sys",
            "import sys\nfrom an_editors_guess import size_of",
        ),
        &["unused import"],
    );
    let files =
        r#"int main(void) { freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);"#;
    passes(
        "snake",
        "a.c",
        &edited("snake/right.c", "int main(void) {", files),
        &["input.txt", "output.txt"],
    );
}

#[test]
fn test_calls_at_top_level_do_not_spoil_a_global() {
    let source = edited(
        "distancing/right.py",
        "    return [is_safe",
        "    answer.extend(is_safe",
    )
    .replace("in places]", "in places)\n    return answer");
    let source = format!("answer = []\n{source}\ngot = solution([['PPPPP'] * 5])\nprint(got)\n");
    passes("distancing", "a.py", &source, &["test calls at top level"]);
}

#[test]
fn a_result_of_another_shape_is_shown_as_it_is() {
    let returning = |value| {
        edited(
            "distancing/right.py",
            "[is_safe(room) for room in places]",
            value,
        )
    };
    passes(
        "distancing",
        "a.py",
        &returning("tuple(bool(is_safe(room)) for room in places)"),
        &[],
    );
    for (value, shown) in [
        ("None", "None"),
        ("['1'] * 2", "['1','1']"),
        ("map(is_safe, places)", "<map object>"),
    ] {
        if let Some(report) = hunt("distancing", "a.py", &returning(value), &[]) {
            assert_eq!(
                report.is("wrong-answer").text("/counterexample/actual"),
                shown
            );
        }
    }
}

#[test]
fn a_compile_error_has_the_users_name_and_line() {
    does_not_build(
        "ladders",
        "내 답.py",
        "\n\ndef f(:\n",
        "File \"내 답.py\", line 3",
    );
    does_not_build(
        "ladders",
        "a.c",
        "\n\nint snakesAndLadders() { return oops; }",
        "a.c:3:",
    );
    does_not_build(
        "ladders",
        "a.java",
        "\n\nclass Solution { int a = oops; }",
        "a.java:3:",
    );
    does_not_build(
        "ladders",
        "a.js",
        "\n\nfunction snakesAndLadders( {",
        "a.js:3",
    );
    does_not_build(
        "ladders",
        "a.rs",
        "\n\nfn snakes_and_ladders() { oops }",
        "a.rs:3:",
    );
}

#[test]
fn a_build_error_says_what_to_do() {
    does_not_build("snake", "a.py", "print 9", "Python 2");
    does_not_build("snake", "a.py", "print(raw_input())", "Python 2");
    does_not_build(
        "snake",
        "a.py",
        "import not_installed\nnot_installed.go()",
        "`not_installed`",
    );
    does_not_build("snake", "a.js", "require('left-pad')", "`left-pad`");
    does_not_build("snake", "a.c", "int solve(void) { return 9; }", "no `main`");
    does_not_build(
        "ladders",
        "a.py",
        "# def snakesAndLadders(board)\nprint(1)",
        "method `snakesAndLadders`",
    );
    does_not_build(
        "ladders",
        "a.js",
        "var snakesAndLadders = (b) => _.min(b)",
        "lodash",
    );
    let desk = Desk::new();
    desk.write("a.py", "print(9)").write("a.kt", "");
    desk.hunt("snake", "a.py", &["--python", "no/such"])
        .is("build-error")
        .notes(&["--python no/such"]);
    desk.hunt("snake", "a.kt", &[])
        .is("build-error")
        .notes(&[".py, .c, .cpp"]);
    desk.hunt("snake", "gone.py", &[])
        .is("build-error")
        .notes(&["cannot read gone.py"]);
    let without_tools = desk
        .command(&["hunt", "snake", "a.py"])
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&without_tools.stdout)
            .contains("install it, or give --python PATH")
    );
}

#[test]
fn builds_are_cached_by_content_even_in_parallel() {
    if has("c") {
        let desk = Desk::new();
        let source = edited(
            "snake/right.c",
            "\"%d\\n\", second",
            "\"%d\\n\", second + OFF",
        );
        desk.write("a.c", format!("#include \"off.h\"\n{source}"))
            .write("off.h", "#define OFF 0");
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| drop(desk.hunt("snake", "a.c", &[]).is("pass").json.clone()));
            }
        });
        let builds = || desk.path(".cache/builds-v1").read_dir().unwrap().count();
        assert_eq!(builds(), 1);
        desk.write("off.h", "#define OFF 1")
            .hunt("snake", "a.c", &[])
            .is("wrong-answer");
        assert_eq!(builds(), 2);
    }
}
