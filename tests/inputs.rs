use gridcheck::{distancing::Places, ladders::Board, snake::Game};
#[test]
fn the_samples_are_read_and_printed_back() {
    let game = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";
    assert_eq!(game.parse::<Game>().unwrap().to_string(), game);
    let board = "[[-1,-1],[-1,3]]\n";
    assert_eq!(board.parse::<Board>().unwrap().to_string(), board);
    let room = r#"["POOOP","OXXOX","OPXPX","OOXOX","POXXP"]"#;
    let places = format!("[{}]\n", [room; 5].join(","));
    assert_eq!(places.parse::<Places>().unwrap().to_string(), places);
}
