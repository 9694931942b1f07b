// The app for React and for Preact, which share an API.
import { countLeft, takeTitle, withAdded, without, withToggled } from "./items.js";

export function makeApp(React) {
  const Item = React.memo(({ item, setItems }) => (
    <li className={item.done ? "completed" : ""}>
      <div className="view">
        <input className="toggle" type="checkbox" checked={item.done}
          onChange={() => setItems((items) => withToggled(items, item.id))} />
        <label>{item.title}</label>
        <button className="destroy" onClick={() => setItems((items) => without(items, item.id))} />
      </div>
    </li>
  ));

  function App() {
    const [items, setItems] = React.useState([]);
    function add({ key, target }) {
      if (key !== "Enter") return;
      const title = takeTitle(target);
      setItems((current) => withAdded(current, title));
    }
    return (
      <>
        <header><h1>To do</h1><input className="new-todo" placeholder="What next?" onKeyDown={add} /></header>
        <main className="main">
          <ul className="todo-list">{items.map((item) => <Item key={item.id} item={item} setItems={setItems} />)}</ul>
        </main>
        <footer className="footer" hidden={items.length === 0}>
          <span className="todo-count"><strong>{countLeft(items)}</strong> of {items.length} left</span>
        </footer>
      </>
    );
  }
  return <App />;
}
