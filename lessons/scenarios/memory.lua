return {
    title = "Pages",
    summary = "read against mmap, dirty pages, and how kswapd and zRAM make room.",
    ram = 56,
    zram = 24,
    apps = {
        { name = "reader", activity = "apps.reader.Reader" },
        { name = "notes", activity = "apps.notes.Notes" },
        { name = "gallery", activity = "apps.gallery.Gallery" },
    },
    ---@param phone Device
    play = function(phone)
        phone:launch("reader", "Press 3 to follow its pages, and 1 to come back.")
        phone:tap("mmap", [[The book's pages came from storage into the page cache, and the app
            uses those very pages. They are clean: the kernel may drop them at any time.]])
        phone:tap("read", [[Nothing came from storage, as the book is cached. But read copies it
            into the heap, where it is anonymous and cannot just be dropped.]])
        phone:tap("write shared", [[The file's own pages are dirty now, until they are written
            back.]])
        phone:tap("write private", [[A private mapping copies each page at its first write. The
            copies are anonymous, and never reach the file.]])
        phone:launch("notes")
        phone:tap("allocate", [[A new array of 4 MB. Nothing has been written to it, so RSS
            hardly moves.]])
        phone:tap("fill", "Now each of its pages has been written, and takes RAM.")
        phone:launch("gallery")
        phone:tap("more", "Free memory is running out.")
        phone:tap("more")
        phone:tap("more", [[Under the low watermark kswapd wakes, and evicts what was used longest
            ago. Under min, the app that wants a page has to stop and do that itself.]])
        phone:tap("more", [[A clean page is dropped, a dirty one written back, an anonymous one
            compressed.]])
        phone:launch("reader", "Its pages come back from zRAM, and others must make room for them.")
    end,
}
