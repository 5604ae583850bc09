/** Allocates #1 to #3 as a list with #3 at its head, cuts off #1, and collects. */
export const LIST = `type Node { Node next; int value; }
Node push(Node next, int value) {
  Node node = alloc(Node); // alloc
  node.next = next; // link
  node.value = value;
  return node; // return
}
void main() {
  Node list = null; // first
  int i = 1; // second
  // blank
  while (i <= 3) { // loop
    list = push(list, i * 10); // call
    i = i + 1; // count
  }
  Node middle = list.next; // after
  tracker last = track(middle.next);
  middle.next = null;
  gc(); // here
  print("done ", i); // print
} // end`;

/** Long enough to be compiled, on two threads, with collections throughout. */
export const CHURN = `option heap "1M";
type Node { Node next; int value; }
int total;
int churn(int rounds) {
  Node kept = alloc(Node);
  int i = 0;
  while (i < rounds) {
    Node node = alloc(Node);
    node.value = random(0, 9);
    if (i % 1000 == 0) {
      kept.next = node; // rare
      print(tid(), " ", node.value);
    }
    total = total + node.value; // often
    i = i + 1;
  }
  return i;
}
void worker() { churn(40000); }
void main() {
  spawn(worker);
  churn(60000);
  gc();
}`;

export const ENDLESS = `void main() {
  print("started");
  int i = 0;
  while (true) {
    i = i + 1; // spin
  }
}`;
