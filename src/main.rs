//! The `lifeilp` command.

fn main() {
    lifeilp::command_line()
}
