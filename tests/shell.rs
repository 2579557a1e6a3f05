//! The program in a shell: its completions, and pipes that close early.

use std::process::{Command, Stdio};

fn adelante(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adelante"));
    command.args(line.split(' '));
    command
}

fn script(shell: &str) -> String {
    let output = adelante(&format!("completions {shell}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_shell_is_told_the_options_and_three_are_told_the_names() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = script(shell);
        assert!(script.contains("simulate") && script.contains("save-dir"), "{shell}");
        if matches!(shell, "bash" | "zsh" | "fish") {
            let names = ["agua-nada:germany", "mexican-war brigade", "human hard normal"];
            assert!(names.iter().all(|name| script.contains(name)) && !script.contains("@SCENARIOS@"), "{shell}");
        }
    }
    assert!(script("zsh").starts_with("#compdef adelante\n"));
    assert_eq!(adelante("completions cmd").output().unwrap().status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_options_scenarios_files_sides_and_players() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("adelante.bash"), script("bash")).unwrap();
    std::fs::write(folder.path().join("alamo again.ron"), "").unwrap();
    // As bash calls it: with the program, the word under the cursor and the one before.
    let press_tab = r#"source ./adelante.bash
        COMP_LINE=$1 COMP_POINT=${#1} word=${1##*[ =]}
        read -ra COMP_WORDS <<< "${1%"$word"}"
        before=${COMP_WORDS[-1]} COMP_CWORD=${#COMP_WORDS[@]}
        COMP_WORDS+=("$word")
        _adelante_names adelante "$word" "$before"
        IFS=,; echo "${COMPREPLY[*]}""#;
    let cases = [
        ("sim", "simulate"),
        ("simulate alamo --sa", "--save-dir"),
        ("simulate al", "alamo,alamo again.ron"),
        ("new ford.ron --from ker", "kerrville"),
        ("simulate agua-nada --player ", "chile=,germany="),
        ("simulate agua-nada --player chile=r", "rush,random"),
        ("simulate alamo --player texas=hard --player m", "mexico="),
        ("render camerone --as f", "france"),
        ("odds s", "sword,santa-anna"),
        ("completions z", "zsh"),
        ("replay ", ""),
    ];
    for (typed, offered) in cases {
        let line = format!("adelante {typed}");
        let output = Command::new("bash").args(["-c", press_tab, "bash", &line]).current_dir(&folder).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!((out.trim_end(), errors.as_str()), (offered, ""), "{line}");
    }
}

#[test]
fn a_closed_pipe_causes_no_panic_and_hides_no_failure() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let cases = [
        ("--help", 0),
        ("list", 0),
        ("list --json", 0),
        ("completions bash", 0),
        ("odds sword", 0),
        ("check first-volley", 0),
        ("simulate first-volley --games 1 --player texas=idle --player mexico=idle --csv", 0),
        ("check first-volley lost.ron", 1),
        ("odds chess", 2),
    ];
    for (line, code) in cases {
        assert_eq!(adelante(line).stdout(closed()).stderr(closed()).status().unwrap().code(), Some(code), "{line}");
    }
}
