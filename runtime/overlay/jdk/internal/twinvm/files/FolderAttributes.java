package jdk.internal.twinvm.files;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/** The copy has only plain files and folders, and one time for each. */
record FolderAttributes(Object fileKey, boolean isDirectory, long size, FileTime lastModifiedTime)
    implements BasicFileAttributes {
    FolderAttributes(int entry) {
        this(entry, FileStore.isFolder(entry), FileStore.size(entry),
             FileTime.fromMillis(FileStore.modified(entry)));
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime;
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime;
    }

    @Override
    public boolean isRegularFile() {
        return !isDirectory;
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }
}
